# Right. It prompts for each command, with no newline.
from datetime import date

CATEGORIES = ["lavoro", "casa", "sport"]
agenda = {}


def answer(command, *fields):
    if command == "inserisci" and fields[3] in CATEGORIES and 0 <= int(fields[2]) < 24:
        slot = (date(2023, int(fields[0]), int(fields[1])), int(fields[2]))
        if slot in agenda:
            return "occupato"
        agenda[slot] = fields[3]
        return "ok"
    if command == "ore" and fields[4] in CATEGORIES:
        first, last = sorted(date(2023, int(fields[i]), int(fields[i + 1])) for i in (0, 2))
        return sum(first <= day <= last and c == fields[4] for (day, _), c in agenda.items())
    if command == "statistiche":
        hours = {c: list(agenda.values()).count(c) for c in CATEGORIES}
        return "\n".join(f"{c} {h} {h / max(len(agenda), 1):.1%}" for c, h in hours.items())
    return "errore"


while True:
    try:
        print(answer(*input("Comando: ").split()))
    except ValueError:
        print("errore")
    except EOFError:
        break
