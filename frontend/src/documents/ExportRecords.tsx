import { useMutation } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import { useState, type JSX } from 'react'
import { useCommand } from '../shared/useCommands'
import { Dialog } from '../shared/Dialog'
import { PathField } from '../shared/PathField'
import { Confirmation, Problem } from '../shared/States'
import { exportAIWG, pickAIWGFolder } from './api'

export function ExportRecords(): JSX.Element {
  const [open, setOpen] = useState(false)
  useCommand('export', () => setOpen(true))
  return (
    <>
      <button onClick={() => setOpen(true)}>
        <Download />
        Export…
      </button>
      {open && <FolderDialog onClose={() => setOpen(false)} />}
    </>
  )
}

function FolderDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [folder, setFolder] = useState('.aiwg')
  const exporting = useMutation({ mutationFn: exportAIWG })
  return (
    <Dialog label="Export to AIWG" onClose={onClose} onSubmit={() => exporting.mutate(folder)}>
      <h2>Export to AIWG</h2>
      <p className="muted">Writes all token and feedback records, of every repository. No file is replaced.</p>
      <PathField
        label="A folder in this repository, or a full path"
        value={folder}
        onChange={setFolder}
        browse={pickAIWGFolder}
      />
      <Problem error={exporting.error} />
      <Confirmation message={exporting.data} />
      <footer>
        <button type="button" onClick={onClose}>
          {exporting.data ? 'Done' : 'Cancel'}
        </button>
        <button className="primary" disabled={exporting.isPending}>
          Export
        </button>
      </footer>
    </Dialog>
  )
}
