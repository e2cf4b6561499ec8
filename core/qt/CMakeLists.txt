# The plumbing that the editor and the app share. It is never installed.
loopscope_layer(core/qt QT Core WIRING)
