"""Moved to rules.battle.quick_map."""

from rules.battle.quick_map import QuickPlot as QuickPlot
