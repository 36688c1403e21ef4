# The README of a pack for students. It is Markdown.

handout-title = Exercises
handout-where = Work in this folder, or in one below it.
handout-your-file = YOUR-FILE
handout-visible = The cases here are the visible ones. Marking may use more.
handout-install = If you don't have `judge`, ask your instructor for its `.whl` file, and type `pip install` and that file's name. `judge doctor` then says whether it finds your compiler. With Docker and Visual Studio Code you can instead open this folder, choose "Reopen in Container", and type the commands in its terminal.
handout-packages-title = Python packages
handout-packages = These exercises need some Python packages. The container has them. Anywhere else, install them once, from this folder:
handout-packages-again = In each new terminal, type the second line again before you use `judge`.
handout-packages-windows = On Windows, type `py` in place of `python3`, and `.venv\Scripts\activate` as the second line.
