// Posts notes, and shows everyone's as they arrive.

const [name, text, file, status] = ["name", "text", "file", "status"].map((id) => document.getElementById(id));
const board = document.querySelector("ul");

function show(note) {
  if (document.getElementById(`note-${note.id}`)) return;
  const item = Object.assign(document.createElement("li"), { id: `note-${note.id}`, value: note.id });
  item.append(Object.assign(document.createElement("b"), { textContent: note.author }), note.text);
  board.insertBefore(item, [...board.children].find((other) => other.value < note.id) ?? null);
}

async function get(path) {
  return (await fetch(path)).json();
}

async function send(method, path, body, headers) {
  const response = await fetch(path, { method, body, headers });
  status.textContent = response.ok ? "Saved" : await response.text();
}

function sendJson(method, path, value) {
  return send(method, path, JSON.stringify(value), { "content-type": "application/json" });
}

function listen() {
  const socket = new WebSocket(`ws://${location.host}/live`);
  socket.onmessage = (event) => show(JSON.parse(event.data));
  socket.onopen = async () => {
    (await get("/notes")).forEach(show);
    status.textContent = "Connected";
  };
  socket.onclose = () => {
    status.textContent = "Connecting…";
    setTimeout(listen, 1000);
  };
}

name.onchange = () => sendJson("PUT", "/name", { name: name.value });

file.onchange = async () => {
  const form = new FormData();
  form.append("file", file.files[0]);
  await send("POST", "/upload", form);
  file.value = "";
};

document.querySelector("form").onsubmit = async (event) => {
  event.preventDefault();
  await sendJson("POST", "/notes", { text: text.value });
  text.value = "";
};

name.value = await get("/name");
listen();
