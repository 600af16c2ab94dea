// Starts `nwhost lsp`, and starts it again when its settings change.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;
let output;
let lastRestart = Promise.resolve();

async function start() {
  const settings = vscode.workspace.getConfiguration("nwhost");
  const command = settings.get("path");
  // Windows looks for a program in the working folder first, where a stranger's module could have one.
  const options = vscode.workspace.isTrusted ? {} : { cwd: vscode.env.appRoot };
  const server = { command, args: ["lsp", ...settings.get("arguments")], options };
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "nwscript" }));
  client = new LanguageClient("nwhost", server, { documentSelector, outputChannel: output });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot start ${command}. Install nwhost, or set nwhost.path to it.`);
  }
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

function restart() {
  lastRestart = lastRestart.then(deactivate).then(start, start);
  return lastRestart;
}

function activate(context) {
  output = vscode.window.createOutputChannel("nwhost");
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("nwhost.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("nwhost") && restart()),
  );
  return restart();
}

module.exports = { activate, deactivate };
