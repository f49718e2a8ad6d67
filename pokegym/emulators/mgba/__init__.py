"""The GBA on mGBA."""
