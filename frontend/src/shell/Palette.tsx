import { useState, type JSX, type KeyboardEvent } from 'react'
import { COMMAND_IDS, COMMANDS, keyLabels, type Actions, type CommandId } from '../shared/commands'
import { Dialog } from '../shared/Dialog'
import { keepInView } from '../shared/scrolling'

export function Palette({ actions, onClose }: { actions: Actions; onClose: () => void }): JSX.Element {
  const [typed, setTyped] = useState('')
  const [active, setActive] = useState(0)
  const words = typed.toLowerCase().split(' ')
  const offered = COMMAND_IDS.filter(
    (id) => id !== 'palette' && actions[id] && words.every((word) => COMMANDS[id].title.toLowerCase().includes(word)),
  )

  const run = (id: CommandId | undefined): void => {
    if (!id) return
    onClose()
    // A command may move the focus, which it can do only once the dialog has gone.
    setTimeout(() => actions[id]?.())
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') run(offered[active])
    else if (event.key === 'ArrowDown') setActive(Math.min(active + 1, offered.length - 1))
    else if (event.key === 'ArrowUp') setActive(Math.max(active - 1, 0))
    else return
    event.preventDefault()
  }

  return (
    <Dialog label="Run a command" className="palette" onClose={onClose}>
      <input
        role="combobox"
        aria-label="Command"
        aria-expanded
        aria-controls="palette-commands"
        aria-activedescendant={offered[active] && `command-${offered[active]}`}
        placeholder="Type a command"
        value={typed}
        onChange={(event) => {
          setTyped(event.target.value)
          setActive(0)
        }}
        onKeyDown={onKeyDown}
      />
      <ul id="palette-commands" className="commands" role="listbox" aria-label="Commands">
        {offered.map((id, i) => (
          <li
            key={id}
            id={`command-${id}`}
            role="option"
            aria-selected={i === active}
            ref={i === active ? keepInView : undefined}
            onClick={() => run(id)}
          >
            {COMMANDS[id].title}
            {COMMANDS[id].keys.length > 0 && <kbd>{keyLabels(id)[0]}</kbd>}
          </li>
        ))}
      </ul>
      {offered.length === 0 && <p className="muted">No command has those words.</p>}
    </Dialog>
  )
}
