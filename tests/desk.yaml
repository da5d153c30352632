# The practice of the tests and the demo.
kiosk: {id: porch}
practice:
  name: Quayside Dental
  timezone: Europe/London
  hours:
    mon-fri: [09:00-12:30, 13:30-17:30]
    sat: 09:00-12:00
  services:
    - {name: check-up, minutes: 30, also: [examination, controllo]}
    - {name: cleaning, minutes: 45, also: [hygienist, pulizia]}
    - {name: extraction, minutes: 60, staff_only: true}
  practitioners:
    - {name: Dr Nair, services: [check-up, extraction]}
    - {name: Jo Quinn, services: [cleaning]}
  answers:
    - {about: [parking, car park], say: You can park in the yard.}
    - {about: [toilet], say: The toilet is on the left.}
