import type { JSX } from 'react'
import { COMMAND_IDS, COMMANDS, keyLabels } from '../shared/commands'
import { Dialog } from '../shared/Dialog'

export function Help({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog label="Keyboard shortcuts" onClose={onClose}>
      <h2>Keyboard shortcuts</h2>
      <ul className="commands">
        {COMMAND_IDS.filter((id) => COMMANDS[id].keys.length > 0).map((id) => (
          <li key={id}>
            {COMMANDS[id].title}
            <span className="row">
              {keyLabels(id).map((label) => (
                <kbd key={label}>{label}</kbd>
              ))}
            </span>
          </li>
        ))}
      </ul>
      <footer>
        <button onClick={onClose}>Close</button>
      </footer>
    </Dialog>
  )
}
