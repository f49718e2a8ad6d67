"""Loading states and battery saves from other tools."""
