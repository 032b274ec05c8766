"""Long work that outlives a reload or a restart, and that can be watched and cancelled."""
