"""What is placed on the table in one turn and strikes in the next. A new sort is a module here."""
