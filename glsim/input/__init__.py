"""Keys and mouse buttons: events in, one snapshot per frame out."""
