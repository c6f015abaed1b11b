"""The titles of the gazette's sections. The journal stores them, and the chronicle knows a section by its title."""

BATTLES = "Battles"
MISSIONS = "Away missions"
LOSSES = "Losses"
LAUNCHES = "Launches"
HONOURS = "Honours"
WAR = "The war"
EFFICIENCY = "Crew efficiency"
TRAINING = "Training"
DOCKYARD = "Dockyard"
SICKBAY = "Sickbay and prisoners"
POSTINGS = "Postings"
RECRUITS = "Recruits"
HOUSEKEEPING = "Housekeeping"

ROUTINE = (EFFICIENCY, TRAINING, DOCKYARD, SICKBAY, POSTINGS, RECRUITS, HOUSEKEEPING)
