"""The live examples on the rules pages. They store nothing."""
