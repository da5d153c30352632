# Seeed's reSpeaker XVF3800 with its two-channel USB firmware. Plug the loudspeaker into the array and name the
# array as `audio.speaker` too: it can cancel only what it plays itself.
channels: 2
use: [1]  # the right channel is its beam for speech recognition; the left is processed further, for calls
cancel_echo: false
