"""Prints the outside names that some Python files use, as dotted paths, one a line."""

import ast
import builtins
import sys


def uses(tree: ast.AST, own_methods: set[str]) -> set[str]:
    nodes = list(ast.walk(tree))
    found: set[str] = set()
    imported: dict[str, str] = {}
    starred: list[str] = []
    bound = {node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
    bound -= {item.name for node in nodes if isinstance(node, ast.ClassDef) for item in node.body if isinstance(item, ast.FunctionDef)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    bound |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, ast.Import):
            imported.update({alias.asname or alias.name: alias.name for alias in node.names})
        elif isinstance(node, ast.ImportFrom) and node.module:
            imported.update({alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names})
            starred += [node.module for alias in node.names if alias.name == "*"]
    found.update(imported.values())
    for node in nodes:
        if isinstance(node, ast.Name) and node.id not in bound and node.id not in imported:
            modules = ["builtins"] if hasattr(builtins, node.id) else starred
            found.update(f"{module}.{node.id}" for module in modules)
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in imported:
            found.add(f"{imported[node.value.id]}.{node.attr}")
        elif isinstance(node, ast.Attribute) and node.attr not in own_methods:
            found.add(node.attr)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("__import__", "import_module")):
            found.update(str(arg.value) for arg in node.args if isinstance(arg, ast.Constant))
    return found


def parse(path: str) -> ast.AST:
    with open(path, "rb") as source:
        return ast.parse(source.read())


def main() -> None:
    trees = [parse(path) for path in sys.argv[1:]]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    own = {item.name for node in nodes if isinstance(node, ast.ClassDef) for item in node.body if isinstance(item, ast.FunctionDef)}
    own |= {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)}
    modules = {path.rsplit("/", 1)[-1].removesuffix(".py") for path in sys.argv[1:]}
    for tree in trees:
        for name in uses(tree, own):
            if name.split(".")[0] not in modules:
                print(name)


main()
