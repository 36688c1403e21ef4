"""Prints the outside names that some Python files use, as dotted paths, one a line."""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
SCOPES = (*FUNCTIONS, ast.Lambda, ast.ClassDef, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def inside(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a scope, without those of the scopes within it."""
    unread = list(ast.iter_child_nodes(scope))
    while unread:
        yield (node := unread.pop())
        if not isinstance(node, SCOPES):
            unread.extend(ast.iter_child_nodes(node))


def bound(scope: ast.AST) -> set[str]:
    names = set()
    for node in inside(scope):
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            names.add(node.name)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    # In `sum = sum(values)` outside a function, the right side is still the built-in one.
    for node in inside(scope) if isinstance(scope, ast.Module) else ():
        if isinstance(node, ast.Assign):
            value = getattr(node.value, "func", node.value)
            names -= {getattr(target, "id", "") for target in node.targets} & {getattr(value, "id", None)}
    return names


def free_names(tree: ast.AST) -> Iterator[str]:
    declared = {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}
    unread = [(tree, [declared])]
    while unread:
        scope, outer = unread.pop()
        visible = [*outer, bound(scope)]
        for node in inside(scope):
            if isinstance(node, SCOPES):
                unread.append((node, outer if isinstance(scope, ast.ClassDef) else visible))
            elif isinstance(node, ast.Name) and not any(node.id in names for names in visible):
                yield node.id


def uses(tree: ast.AST, own_members: set[str], own_modules: set[str]) -> set[str]:
    imported: dict[str, str] = {}
    starred: list[str] = []
    found: set[str] = set()
    members: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
            for alias in node.names:
                package = alias.name.split(".")[0]
                imported[alias.asname or package] = alias.name if alias.asname else package
        elif isinstance(node, ast.ImportFrom):
            module = "." if node.level else node.module or ""
            imported.update({alias.asname or alias.name: f"{module}.{alias.name}" for alias in node.names})
            starred += [module for alias in node.names if alias.name == "*"]
    found.update(imported.values())
    for name in set(free_names(tree)) - imported.keys():
        found.update(f"{module}.{name}" for module in (["builtins"] if hasattr(builtins, name) else starred))
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            owner, path = node.value, node.attr
            if isinstance(owner, ast.Attribute):
                path = f"{owner.attr}.{path}"
                owner = owner.value
            if isinstance(owner, ast.Name) and owner.id in imported:
                found.add(f"{imported[owner.id]}.{path}")
            else:
                members.add(node.attr)
        elif isinstance(node, ast.Call):
            texts = [str(arg.value) for arg in node.args if isinstance(arg, ast.Constant)]
            called = getattr(node.func, "id", getattr(node.func, "attr", ""))
            found.update(texts if called in ("__import__", "import_module") else ())
            members.update(texts[:1] if called == "getattr" else ())
    return {name for name in found if name.split(".")[0] not in own_modules} | (members - own_members)


def parse(path: str) -> ast.AST:
    with open(path, "rb") as source:
        return ast.parse(source.read())


def main() -> None:
    trees = [parse(path) for path in sys.argv[1:]]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    members = {name for node in nodes if isinstance(node, ast.ClassDef) for name in bound(node)}
    members |= {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)}
    modules = {part.removesuffix(".py") for path in sys.argv[1:] for part in path.split("/")}
    modules = (modules | {""}) - set(sys.builtin_module_names)
    for tree in trees:
        print(*uses(tree, members, modules), sep="\n")


main()
