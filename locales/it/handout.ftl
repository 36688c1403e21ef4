# Il README di un pacchetto per gli studenti. È in Markdown.

handout-title = Esercizi
handout-where = Lavora in questa cartella, o in una sua sottocartella.
handout-your-file = IL-TUO-FILE
handout-visible = Qui ci sono solo i casi visibili. La correzione può usarne altri.
handout-install = Se non hai `judge`, chiedi al docente il suo file `.whl`, e scrivi `pip install` seguito dal nome di quel file. `judge doctor` ti dice poi se trova il tuo compilatore. Con Docker e Visual Studio Code puoi invece aprire questa cartella, scegliere "Reopen in Container" e scrivere i comandi nel suo terminale.
handout-packages-title = Pacchetti Python
handout-packages = Questi esercizi richiedono alcuni pacchetti Python. Il container li ha già. Altrove installali una volta sola, da questa cartella:
handout-packages-again = In ogni nuovo terminale, riscrivi la seconda riga prima di usare `judge`.
handout-packages-windows = Su Windows scrivi `py` al posto di `python3`, e `.venv\Scripts\activate` come seconda riga.
