"""Reading and editing the settings of a host."""
