// The loading screen's progress, and the watchdog that explains a failed start.
