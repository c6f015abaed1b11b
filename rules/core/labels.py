from rules.core.ships import labelled, labels_in

__all__ = ["labelled", "labels_in"]
