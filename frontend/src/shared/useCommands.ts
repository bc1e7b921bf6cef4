import { useEffect } from 'react'
import { commandForKey, commandForMouseButton, type Actions, type CommandId } from './commands'
import { useLatest } from './useLatest'

// This is not state: nothing draws it, and each card that mounted would render the whole window again.
const registered = new Set<[CommandId, () => void]>()

/** Adds the actions that mounted components have registered. The latest one for a command wins. */
export function withRegistered(actions: Actions): Actions {
  return { ...actions, ...Object.fromEntries(registered) }
}

/** Gives a command an action for as long as the component is mounted. */
export function useCommand(id: CommandId, action: () => void): void {
  const latest = useLatest(action)
  useEffect(() => {
    const entry: [CommandId, () => void] = [id, () => latest.current()]
    registered.add(entry)
    return () => void registered.delete(entry)
  }, [id, latest])
}

/** Lets the "next" and "previous" commands step through a list. */
export function useListCommands(ids: string[], current: string | undefined, choose: (id: string) => void): void {
  const step = (by: number): void => {
    const id = ids[ids.findIndex((other) => other === current) + by]
    if (id) choose(id)
  }
  useCommand('next', () => step(1))
  useCommand('previous', () => step(-1))
}

export function focusedField(): HTMLElement | undefined {
  return document.activeElement?.closest<HTMLElement>('input:not([type=checkbox]), textarea, select') ?? undefined
}

/** A dialog stops every command. The exception is one that is a step of the history, which Back and Forward leave. */
function isBlockedByDialog(id: CommandId): boolean {
  const topDialog = [...document.querySelectorAll('dialog[open]')].at(-1)
  if (!topDialog) return false
  const movesInHistory = id === 'back' || id === 'forward'
  return !(movesInHistory && topDialog.classList.contains('card-dialog'))
}

/** Runs commands from the keyboard and from the mouse's side buttons. */
export function useShortcuts(actions: Actions): void {
  const latest = useLatest(actions)
  useEffect(() => {
    const run = (id: CommandId | undefined, event: Event): void => {
      if (!id || isBlockedByDialog(id)) return
      const action = withRegistered(latest.current)[id]
      if (!action) return
      event.preventDefault()
      action()
    }
    const onKeyDown = (event: KeyboardEvent): void => run(commandForKey(event, focusedField() !== undefined), event)
    const onMouseUp = (event: MouseEvent): void => run(commandForMouseButton(event.button), event)
    addEventListener('keydown', onKeyDown)
    addEventListener('mouseup', onMouseUp)
    return () => {
      removeEventListener('keydown', onKeyDown)
      removeEventListener('mouseup', onMouseUp)
    }
  }, [latest])
}
