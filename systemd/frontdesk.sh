#!/bin/sh
# `frontdesk` on an installed box: the program, with the service's settings, diary, models and PipeWire.
set -ae
[ "$(id -u)" = 0 ] || exec sudo "$0" "$@"
. /opt/frontdesk/source/systemd/frontdesk.env
HOME=/var/cache/frontdesk
XDG_CACHE_HOME=$HOME
unset XAUTHORITY XDG_RUNTIME_DIR
[ "$1" != init ] || exec /opt/frontdesk/venv/bin/frontdesk "$@"
[ -e "$FRONTDESK_CONFIG" ] || unset FRONTDESK_CONFIG  # models are fetched before there are settings
# As the service's user, so that it owns every new file, but still able to reach a file in a home or on a stick.
exec setpriv --reuid frontdesk --regid frontdesk --groups audio,video --securebits +no_setuid_fixup \
    --inh-caps +dac_override --ambient-caps +dac_override /opt/frontdesk/venv/bin/frontdesk "$@"
