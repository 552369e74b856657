"""From files on disk to one set of skills."""
