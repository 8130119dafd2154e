// The browser's end of dbviz/app/line.py. Python sends data early, and answers questions about a gesture.
export const line = {
  onData: () => {},
  onAnswer: () => {},
  connect,
  ask,
};

let [socket, token, waiting, busy] = [null, null, null, false];

function connect(newToken = token) {
  if (newToken === token && socket?.readyState <= WebSocket.OPEN) return;
  socket?.close();
  [token, busy] = [newToken, false];
  socket = new WebSocket(new URL(`../line?token=${token}`, import.meta.url).href.replace(/^http/, "ws"));
  socket.onopen = next;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.key) return line.onData(message);
    next();
    line.onAnswer(message);
  };
}

/** One question is in flight, and only the newest waits. */
function ask(question) {
  connect();
  waiting = question;
  if (!busy) next();
}

function next() {
  busy = Boolean(waiting) && socket.readyState === WebSocket.OPEN;
  if (!busy) return;
  socket.send(JSON.stringify(waiting));
  waiting = null;
}
