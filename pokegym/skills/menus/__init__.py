"""Skills that operate menus and dialogs."""
