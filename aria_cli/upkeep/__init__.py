"""Work on the whole store: importing, forgetting, dreaming, checking, exporting."""
