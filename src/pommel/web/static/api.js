// Calls to the server. A failure is thrown as the server described it: kind, message, field, options, rule, question.

export async function call(path, body = {}) {
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`api/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  } catch {
    throw { kind: "offline", message: "The server does not answer. Is pommel serve still running?" };
  }
  const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
  const answer = await (isJson ? response.json() : response.text());
  if (!response.ok) throw answer.error ?? { kind: "error", message: `The server failed (${response.status}).` };
  return answer;
}

const described = new Map();

export async function describe(game) {
  if (!described.has(game)) described.set(game, await call("describe", { game }));
  return described.get(game);
}

export async function upload(file) {
  const url = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject({ message: `${file.name} cannot be read.`, field: "files" });
    reader.readAsDataURL(file);
  });
  return { name: file.name, base64: url.split("base64,")[1] ?? "" };
}
