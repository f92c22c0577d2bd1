-- The scripts run in Ardour, which defines these.
std = "lua53"
read_globals = {
  "ARDOUR", "AudioEngine", "Evoral", "PBD", "Session", "Temporal",
  "close_session", "create_session", "load_session", "sleep",
}
