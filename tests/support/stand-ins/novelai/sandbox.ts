/** Runs in the worker, before the script. Like the site's sandbox, it leaves the script no network and no timers. */
function prelude() {
  const waiting = new Map();
  const callbacks = [];
  let calls = 0;
  let allowedOutput = 0;
  const post = self.postMessage.bind(self);
  const pack = (value) =>
    JSON.stringify(value, (_, item) => (typeof item === 'function' ? { callback: callbacks.push(item) - 1 } : item));
  const remote =
    (method) =>
    (...args) =>
      new Promise((resolve, reject) => {
        waiting.set(++calls, { resolve, reject });
        post({ call: calls, method, args: pack(args) });
      });

  self.onmessage = async ({ data }) => {
    allowedOutput = data.allowedOutput;
    if (data.callback !== undefined) post({ ran: data.run, value: await callbacks[data.callback](...data.args) });
    else if (data.error) waiting.get(data.call).reject(new Error(data.error));
    else waiting.get(data.call).resolve(data.value);
  };

  self.api = {
    v1: {
      story: { id: remote('storyId') },
      document: { scan: remote('scan') },
      memory: { get: remote('memory') },
      generationParameters: { get: remote('parameters') },
      maxTokens: remote('maxTokens'),
      hooks: { register: remote('hook') },
      ui: { register: remote('register'), updateParts: remote('updateParts') },
      script: {
        getAllowedInput: () => 1_000_000,
        getAllowedOutput: () => allowedOutput,
        getTimeUntilAllowedOutput: () => 0,
      },
      generate: remote('generate'),
      async createCancellationSignal() {
        const id = ++calls;
        return { id, cancel: () => remote('cancel')(id), dispose() {} };
      },
    },
  };
  for (const name of ['fetch', 'XMLHttpRequest', 'WebSocket', 'setTimeout', 'setInterval', 'postMessage', 'Intl']) {
    self[name] = undefined;
  }
}

/** Runs a .naiscript in a worker. `site` answers its calls; functions among their arguments call back into it. */
export function runScript(source, site) {
  if (!/^\/\*---\ncompatibilityVersion: naiscript-1\.0\n[\s\S]*?\n---\*\//.test(source)) throw new Error('No header.');
  const worker = new Worker(URL.createObjectURL(new Blob([`(${prelude})();\n${source}`])));
  const running = new Map();
  let runs = 0;
  const post = (message) => worker.postMessage({ ...message, allowedOutput: site.allowedOutput() });
  const callBack =
    (callback) =>
    (...args) =>
      new Promise((resolve) => {
        running.set(++runs, resolve);
        post({ callback, args, run: runs });
      });

  worker.onmessage = async ({ data: { call, method, args, ran, value } }) => {
    if (ran) return running.get(ran)(value);
    const unpacked = JSON.parse(args, (_, item) =>
      typeof item?.callback === 'number' ? callBack(item.callback) : item,
    );
    try {
      post({ call, value: await site[method](...unpacked) });
    } catch (error) {
      post({ call, error: String(error) });
    }
  };
  return () => worker.terminate();
}
