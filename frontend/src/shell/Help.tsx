import type { JSX } from 'react'
import { COMMAND_IDS, COMMANDS, keyLabel } from '../shared/commands'
import { Dialog } from '../shared/Dialog'

export function Help({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog label="Keyboard shortcuts" onClose={onClose}>
      <h2>Keyboard shortcuts</h2>
      <ul className="commands">
        {COMMAND_IDS.filter(keyLabel).map((id) => (
          <li key={id}>
            {COMMANDS[id].title}
            <kbd>{keyLabel(id)}</kbd>
          </li>
        ))}
      </ul>
      <footer>
        <button onClick={onClose}>Close</button>
      </footer>
    </Dialog>
  )
}
