"""The desk on MQTT: its state and the diary's events go out, and staff operations come in."""

from frontdesk.mqtt.broker import Broker

__all__ = ["Broker"]
