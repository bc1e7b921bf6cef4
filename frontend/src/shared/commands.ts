import { useEffect } from 'react'
import { useLatest } from './useLatest'

/** The one table behind the keys, the palette and the help. "Mod" is Ctrl, or Command on a Mac. */
export const COMMANDS = {
  open: { title: 'Open a repository…', keys: ['Mod+O'] },
  next: { title: 'Next in the list', keys: ['j'] },
  previous: { title: 'Previous in the list', keys: ['k'] },
  search: { title: 'Search the list', keys: ['/'] },
  filters: { title: 'Show or hide the filters', keys: ['f'] },
  people: { title: 'People', keys: ['p'] },
  trends: { title: 'Trends', keys: ['t'] },
  record: { title: 'Track record', keys: ['r'] },
  agents: { title: 'Agents', keys: ['a'] },
  documents: { title: 'Documents', keys: ['d'] },
  export: { title: 'Export what is on show…', keys: ['e'] },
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
  back: { title: 'Leave a field, or go back to the commits', keys: ['Escape'] },
  palette: { title: 'Run a command', keys: ['Mod+K'] },
  help: { title: 'Keyboard shortcuts', keys: ['?'] },
} as const satisfies Record<string, { title: string; keys: readonly string[] }>

export type CommandId = keyof typeof COMMANDS

/** What each command does on the present screen. One that is absent is not offered. */
export type Actions = { [id in CommandId]?: (() => void) | undefined }

export const COMMAND_IDS = Object.keys(COMMANDS) as CommandId[]

export function keyLabel(id: CommandId): string | undefined {
  const [key]: readonly string[] = COMMANDS[id].keys
  return key?.replace('Mod+', navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+').replace('Escape', 'Esc')
}

type Offer = [CommandId, () => void]

// This is not state: nothing draws it, and each card's offer would render the whole window again.
const offers = new Set<Offer>()

/** Adds what the mounted components offer. The latest offer of a command wins. */
export function withOffers(actions: Actions): Actions {
  return { ...actions, ...Object.fromEntries(offers) }
}

function commandFor(event: KeyboardEvent): CommandId | undefined {
  const modified = event.ctrlKey || event.metaKey
  const typing = event.target instanceof Element && event.target.matches('input:not([type=checkbox]), textarea, select')
  if (event.altKey || document.querySelector('dialog[open]')) return undefined
  if (typing && !modified && event.key !== 'Escape') return undefined
  const pressed = modified ? `Mod+${event.key.toUpperCase()}` : event.key
  return COMMAND_IDS.find((id) => (COMMANDS[id].keys as readonly string[]).includes(pressed))
}

export function useKeys(actions: Actions): void {
  const latest = useLatest(actions)
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const id = commandFor(event)
      const action = id && withOffers(latest.current)[id]
      if (action) {
        event.preventDefault()
        action()
      }
    }
    addEventListener('keydown', listener)
    return () => removeEventListener('keydown', listener)
  }, [latest])
}

/** Offers an action for as long as the component is mounted. */
export function useOffer(id: CommandId, action: () => void): void {
  const latest = useLatest(action)
  useEffect(() => {
    const offer: Offer = [id, () => latest.current()]
    offers.add(offer)
    return () => void offers.delete(offer)
  }, [id, latest])
}

/** Offers to step through a list. */
export function useSteps(ids: string[], current: string | undefined, choose: (id: string) => void): void {
  const step = (by: number): void => {
    const id = ids[ids.findIndex((other) => other === current) + by]
    if (id) choose(id)
  }
  useOffer('next', () => step(1))
  useOffer('previous', () => step(-1))
}
