"""Each sort of ordnance, by its craft's type."""

from rules.core.modules import classes_in
from rules.fullthrust.craft.ordnance.ordnance import PlacedOrdnance

ORDNANCE = {each.type: each() for each in classes_in("rules.fullthrust.craft.ordnance", PlacedOrdnance)}
