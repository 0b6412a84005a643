"""Planning an import: from the stored records and the incoming documents to what would be stored."""
