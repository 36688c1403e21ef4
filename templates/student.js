"use strict";
// The links in the page follow the class's order; the report may have left the list that is being gone through.
const route = JSON.parse(sessionStorage.getItem("route")) ?? [];
const at = route.findIndex((address) => new URL(address).pathname === location.pathname);
const links = { k: document.querySelector("a[rel=prev]"), j: document.querySelector("a[rel=next]") };
if (at >= 0) {
  for (const [link, address] of [[links.k, route[at - 1]], [links.j, route[at + 1]]]) {
    if (address) link.href = address;
    else link.removeAttribute("href");
  }
  document.getElementById("position").textContent = `${at + 1} / ${route.length}`;
}
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey || event.altKey)) links[event.key]?.click();
});
