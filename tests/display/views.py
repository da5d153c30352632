"""A view for each state of the desk: as it usually is, and at its most crowded."""

from dataclasses import replace

from frontdesk_display.view import Button, Keypad, Row, View

SIZES = [(1280, 720), (1920, 1080), (1080, 1920), (1024, 768), (800, 480)]
LONG_NAME = "Maria Antonietta Niccolò Wojciechowska-Featherstonehaugh de la Peña y Nguyễn Thị"
LONG_CAPTION = ("allora vorrei spostare l’appuntamento di mercoledì perché non posso " * 6)[:384] + " proprio domani."


def buttons(*labels):
    return tuple(Button(label, label) for label in labels)


def event(summary):
    lines = [
        *("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:frontdesk", "BEGIN:VEVENT", "UID:5f0c2d9e41b7@lobby"),
        *("DTSTAMP:20270104T091200Z", "DTSTART:20270112T103000Z", "DTEND:20270112T110000Z", f"SUMMARY:{summary}"),
        *("END:VEVENT", "END:VCALENDAR", ""),
    ]
    return "\r\n".join(lines)


def letters(entry, space, delete):
    rows = [buttons(*row) for row in ("ÀÈÉÌÒÙÑÖÜÇ", "QWERTYUIOP", "ASDFGHJKL’", "ZXCVBNM-")]
    return Keypad(entry, (*rows, (*buttons(delete, space), Button("OK", "OK", "primary"))))


def digits(entry, delete):
    rows = [buttons(*row) for row in ("123", "456", "789")]
    return Keypad(entry, (*rows, (*buttons(delete, "0"), Button("OK", "OK", "primary"))))


def english(*lines, **fields):
    tools = buttons("Get a person", "Say again", "More time", "Slower", "Finished", "Italiano")
    base = View(lines, "collecting", "Harbour Dental", "9:12 am", "listening", "Listening", tools=tools)
    return replace(base, **fields)


def italian(**fields):
    lines = (
        "Mi dispiace, mercoledì 23 settembre alle 10:30 la dottoressa Giannantonio non è più disponibile.",
        f"Posso prenotare una pulizia dei denti per {LONG_NAME}.",
        "Sarebbe giovedì 24 settembre alle 11:45, con il dottor Mastrogiacomo.",
        "L’appuntamento dura quarantacinque minuti.",
        "Va bene così, confermo la prenotazione?",
    )
    tools = buttons("Chiama qualcuno", "Ripeti", "Più tempo", "Più lentamente", "Ho finito", "English")
    base = View(lines, "collecting", "Studio Dentistico Associato Mastrogiacomo", "12:45", "hearing", "Ti ascolto")
    notice = "Il microfono non funziona. Può usare i pulsanti sullo schermo oppure chiamare qualcuno."
    return replace(base, **{"tools": tools, "caption": LONG_CAPTION, "notice": notice} | fields)


BOOKING = (
    Row("Service", "Check-up"),
    Row("Day", "Tuesday 12 January"),
    Row("Time", "10:30 am"),
    Row("Name", "Zoë Martin"),
)
LONG_BOOKING = (
    Row("Prestazione", "Pulizia dei denti"),
    Row("Giorno", "mercoledì 23 settembre"),
    Row("Ora", "10:30", asked=True),
    Row("Con", "Dott.ssa Giannantonio"),
    Row("Nome", LONG_NAME),
    Row("Telefono", "+39 333 123 4567"),
)
IDLE = english(
    "Welcome to Harbour Dental.",
    "How can I help?",
    mood="idle",
    activity="idle",
    activity_label="Speak, or tap a button",
    buttons=(
        Button("Check in", "Check in", "hero"),
        *buttons("Book an appointment", "Move an appointment", "Cancel an appointment", "Find my appointment"),
    ),
    tools=buttons("Get a person", "Italiano"),
)
VIEWS = {
    "idle": IDLE,
    "service": english(
        "Would you like a check-up or a cleaning?",
        activity="speaking",
        activity_label="Speaking",
        caption="I’d like to book an appointment, please.",
        details=(Row("Service", None, asked=True), Row("Day", None), Row("Time", None), Row("Name", None)),
        buttons=buttons("Check-up", "Cleaning"),
    ),
    "time": english(
        "A check-up on Tuesday 12 January.",
        "What time would suit you?",
        activity="hearing",
        caption="Some time in the morning, if you have",
        details=(*BOOKING[:2], Row("Time", None, asked=True), Row("Name", None)),
        buttons=(
            *buttons(*(f"{hour}:{minute} am" for hour in (8, 9, 10, 11) for minute in ("00", "30"))),
            *buttons("12:00 pm", "12:30 pm"),
            Button("Back", "Back", "quiet"),
            Button("Later", "Later", "quiet"),
        ),
    ),
    "name": english("What name is it for?", keypad=letters("Zoë Mar", "Space", "Delete"), buttons=buttons("Back")),
    "code": english(
        "Please type your four-digit code.", keypad=digits("47", "Delete"), buttons=buttons("Back", "I have no code")
    ),
    "confirm": english(
        "That’s a check-up on Tuesday 12 January at 10:30 am, for Zoë Martin.",
        "Shall I book it?",
        mood="confirm",
        details=BOOKING,
        buttons=(Button("yes", "Yes, book it", "primary"), Button("no", "No")),
        notice="Are you still there? This visit ends in 42 seconds.",
    ),
    "done": english(
        "You’re booked for Tuesday 12 January at 10:30 am.",
        "Your code is on the screen.",
        mood="done",
        activity="thinking",
        activity_label="One moment",
        caption="Yes, please.",
        spoken="Lovely, that’s all booked for you.",
        details=BOOKING,
        code=Row("Your booking code", "4729"),
        qr=Row("Scan to add it to your calendar", event("Check-up at Harbour Dental")),
        buttons=(Button("all", "That’s all", "primary"), *buttons("Book another", "Undo")),
    ),
    "help": english("I’ve called a member of staff.", "Please wait here.", mood="help", buttons=buttons("Never mind")),
    "deaf": replace(
        IDLE, activity="deaf", activity_label="Can’t hear you", notice="The microphone is off. Please use the buttons."
    ),
    "long idle": italian(
        mood="idle",
        activity="deaf",
        activity_label="Microfono non disponibile",
        buttons=(
            Button("arrived", "Segnala il tuo arrivo", "hero"),
            *buttons(*(f"{verb} un appuntamento" for verb in ("Prenota", "Sposta", "Disdici", "Ritrova"))),
        ),
    ),
    "long choice": italian(
        details=LONG_BOOKING,
        spoken=LONG_CAPTION,
        buttons=buttons("Visita di controllo ortodontica", "Sbiancamento", *(f"mer {n} set" for n in range(10, 20))),
    ),
    "long name": italian(keypad=letters(LONG_NAME, "Spazio", "Cancella"), buttons=buttons("Indietro", "Non lo so")),
    "long done": italian(
        mood="done",
        details=LONG_BOOKING,
        code=Row("Il codice della prenotazione", "0808"),
        qr=Row("Inquadra per aggiungerlo al calendario", event("Pulizia dei denti, mercoledì – Studio Niccolò")),
        buttons=buttons("Ho finito, grazie", "Prenota un altro appuntamento", "Annulla la prenotazione"),
    ),
}
