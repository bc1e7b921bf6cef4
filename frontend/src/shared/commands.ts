/** The one table behind the keys, the mouse's side buttons, the palette and the help. "Mod" is Ctrl, or Command on a Mac. */
export const COMMANDS = {
  open: { title: 'Open a repository…', keys: ['Mod+O'] },
  back: { title: 'Back', keys: ['Alt+ArrowLeft', 'Mod+[', 'MouseBack'] },
  forward: { title: 'Forward', keys: ['Alt+ArrowRight', 'Mod+]', 'MouseForward'] },
  next: { title: 'Next in the list', keys: ['j'] },
  previous: { title: 'Previous in the list', keys: ['k'] },
  search: { title: 'Search the list', keys: ['/'] },
  filters: { title: 'Show or hide the filters', keys: ['f'] },
  overview: { title: 'Overview', keys: ['o'] },
  commits: { title: 'Commits', keys: ['c'] },
  codeMap: { title: 'Code map', keys: ['m'] },
  people: { title: 'People', keys: ['p'] },
  trends: { title: 'Trends', keys: ['t'] },
  trackRecord: { title: 'Track record', keys: ['r'] },
  agents: { title: 'Agents', keys: ['a'] },
  documents: { title: 'Documents', keys: ['d'] },
  export: { title: 'Export what is on show…', keys: ['e'] },
  markHandled: { title: 'Mark a change in the overview as handled', keys: ['h'] },
  undo: { title: 'Undo an edit to a plan', keys: ['z'] },
  exportList: { title: 'Export the listed commits…', keys: [] },
  import: { title: 'Import…', keys: [] },
  reviewBranch: { title: 'Review a branch…', keys: ['b'] },
  reviewStaged: { title: 'Review staged work', keys: ['s'] },
  reviewUncommitted: { title: 'Review uncommitted work', keys: ['u'] },
  reviewFile: { title: 'Review a diff file…', keys: [] },
  modelBatch: { title: 'Review the listed commits with the model…', keys: [] },
  fetch: { title: 'Fetch from the remote', keys: [] },
  toggleEvaluation: { title: 'Stop or resume evaluating history', keys: [] },
  settings: { title: 'Settings', keys: ['Mod+,'] },
  escape: { title: 'Leave a field, or go to the commits', keys: ['Escape'] },
  palette: { title: 'Run a command', keys: ['Mod+K'] },
  help: { title: 'Keyboard shortcuts', keys: ['?'] },
} as const satisfies Record<string, { title: string; keys: readonly string[] }>

export type CommandId = keyof typeof COMMANDS

/** What each command does on the present screen. One that is absent is not offered. */
export type Actions = { [id in CommandId]?: (() => void) | undefined }

export const COMMAND_IDS = Object.keys(COMMANDS) as CommandId[]

const KEY_NAMES = {
  Escape: 'Esc',
  ArrowLeft: '←',
  ArrowRight: '→',
  MouseBack: 'Mouse back',
  MouseForward: 'Mouse forward',
}
const MOUSE_BUTTONS: Partial<Record<number, string>> = { 3: 'MouseBack', 4: 'MouseForward' }

function isMac(): boolean {
  return navigator.userAgent.includes('Mac')
}

/** A command's keys, as they are shown to the user. */
export function keyLabels(id: CommandId): string[] {
  const modifiers: Record<string, string> = isMac() ? { 'Mod+': '⌘', 'Alt+': '⌥' } : { 'Mod+': 'Ctrl+' }
  const replacements = Object.entries<string>({ ...modifiers, ...KEY_NAMES })
  return COMMANDS[id].keys.map((key) =>
    replacements.reduce<string>((label, [from, to]) => label.replace(from, to), key),
  )
}

function commandWith(key: string | undefined): CommandId | undefined {
  return COMMAND_IDS.find((id) => COMMANDS[id].keys.some((own) => own === key))
}

export type KeyPress = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey'>

/** `typing` says that the focus is in a field, which keeps the keys that write or move in its text. */
export function commandForKey({ key, ctrlKey, metaKey, altKey }: KeyPress, typing: boolean): CommandId | undefined {
  const mod = ctrlKey || metaKey
  // Windows reports AltGr as Ctrl and Alt together.
  if (mod && altKey) return undefined
  if (mod) return commandWith(`Mod+${key.toUpperCase()}`)
  // On a Mac, Option and an arrow moves by a word.
  if (altKey) return typing && isMac() ? undefined : commandWith(`Alt+${key}`)
  return typing && key !== 'Escape' ? undefined : commandWith(key)
}

export function commandForMouseButton(button: number): CommandId | undefined {
  return commandWith(MOUSE_BUTTONS[button])
}
