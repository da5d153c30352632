# An example practice. Change it to yours: docs/settings.md describes every setting.
# Whatever is commented out shows its default, or an example where there is none.

kiosk:
  id: lobby                     # each kiosk has its own; it is part of every MQTT topic

practice:
  name: Linden Street Dental
  timezone: Europe/London
  # region: GB                  # for phone numbers; left out: the time zone's country
  language: en                  # or a list, such as [en, it], whose first is the default
  slot_minutes: 15              # appointments start this far apart

  hours:                        # a day that is left out is closed
    mon-fri: [08:30-13:00, 14:00-17:30]
    sat: 09:00-12:30
  # closed: [2027-05-03, 2027-12-24 to 2027-12-28]

  services:
    - name: check-up
      minutes: 30
      also: [examination, exam]           # other words that visitors use for it
      # called: {it: controllo}           # what the desk calls it in other languages
    - name: cleaning
      minutes: 30
      buffer_minutes: 15                  # kept free afterwards
      also: [hygienist, scale and polish]
    - name: filling
      minutes: 45
      staff_only: yes                     # the desk calls a person for it

  practitioners:
    - name: Dr Okafor
      services: [check-up, filling]
    - name: Dr Lindqvist
      services: [check-up, filling]
      hours: {tue-thu: [08:30-13:00, 14:00-17:30]}    # left out: the practice's hours
      # leave: [2027-08-02 to 2027-08-13]
    - name: Robin Hale
      services: cleaning

  answers:                      # the desk answers no other questions, besides hours and services
    - about: [parking, car park]
      say: You can park in the yard, through the gate on the left.
    - about: [toilet, restroom]
      say: The toilet is the second door on the right.
    - about: [wifi, internet]
      say: The wifi password is on the card by the water cooler.

  waiting_text: Please take a seat in the waiting room.
  emergency_text: If this is an emergency, call 999 now.

  # ask_practitioner: no
  # ask_phone: no
  # notice_minutes: 15          # the soonest that a visitor can book
  # horizon_days: 365           # and the furthest ahead
  # bookings_per_visit: 4

# audio: {microphone: NODE, speaker: NODE}    # PipeWire node names; default: the system's defaults
# display: {fullscreen: no}

# calendars:                    # that stay in use beside the desk: see docs/calendars.md
#   - {practitioner: Dr Okafor, url: "https://calendar.example/okafor.ics"}

# diary:
#   url: postgresql://frontdesk@diary.example/frontdesk    # shared by several kiosks; default: a file on this box
#   audit_days: 90

# mqtt:                         # left out: no staff page, and the desk cannot call staff
#   url: mqtt://127.0.0.1:1883
#   username: lobby
#   password_file: mqtt-password
#   staff_operations: no
#   home_assistant: no
