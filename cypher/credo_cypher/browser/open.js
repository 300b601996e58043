"use strict";
// Signs in to Neo4j Browser and has it run one command. What follows "#" in the address reaches no
// server. Any site can link here, so nothing is done before Neo4j has accepted the password.
const asked = JSON.parse(decodeURIComponent(location.hash.slice(1)) || "{}");
history.replaceState(null, "", location.pathname);
const keep = (name, value) => localStorage.setItem(`neo4j.${name}`, JSON.stringify(value));
const kept = (name) => JSON.parse(localStorage.getItem(`neo4j.${name}`));

function readStyle(text) {
  const rules = [...text.matchAll(/([\w.]+) \{((?:"[^"]*"|[^}])*)\}/g)];
  const settings = (body) => [...body.matchAll(/([\w-]+): "?([^;"]*)"?;/g)].map((found) => found.slice(1));
  return Object.fromEntries(rules.map(([, selector, body]) => [selector, Object.fromEntries(settings(body))]));
}

async function open() {
  const reply = await fetch("/db/neo4j/tx/commit", {
    method: "POST",
    credentials: "omit",
    headers: { Authorization: `Basic ${btoa(`neo4j:${asked.password}`)}`, "Content-Type": "application/json" },
    body: '{"statements": []}',
  });
  if (!reply.ok) throw new Error("Neo4j refused the password");
  const id = "$$discovery";
  const connection = { id, host: asked.bolt, username: "neo4j", password: asked.password, authEnabled: true, authenticationMethod: "NATIVE" };
  keep("connections", { allConnectionIds: [id], connectionsById: { [id]: connection }, activeConnection: id, connectionState: 0, lastUpdate: 0, useDb: null, lastUseDb: null });
  keep("settings", { ...kept("settings"), initCmd: asked.command, autoComplete: true });
  // Colours that the curator has chosen since are left as they are.
  if (!localStorage.getItem("credo.styled")) {
    keep("grass", readStyle(await (await fetch("style.grass")).text()));
    localStorage.setItem("credo.styled", "true");
  }
  location.replace("../");
}

open().catch((error) => {
  document.getElementById("said").textContent = `${error.message}. Run "credo browse" again.`;
});
