-- These need a session bus, which a system-wide instance lacks.
alsa_monitor.properties["alsa.reserve"] = false
default_access.properties["enable-flatpak-portal"] = false

-- The desk has no use for MIDI or cameras.
alsa_monitor.properties["alsa.midi"] = false
v4l2_monitor.enabled = false
libcamera_monitor.enabled = false

-- A card's volume starts at full, in place of 40 %: the knob on the loudspeaker decides.
device_defaults.properties["default-volume"] = 1.0

-- In a virtual machine the default is as large as a card's whole buffer, and the microphone then delivers nothing.
alsa_monitor.properties["vm.node.defaults"]["api.alsa.headroom"] = 2048
