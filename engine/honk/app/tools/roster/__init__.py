"""The Characters page: the cards, the state of backups, earlier versions, damaged records and the bin."""
