import { useState, type JSX } from 'react'
import { Dialog } from '../shared/Dialog'
import type { RepositoryStatus } from '../shell/api'

interface BranchDialogProps {
  status: RepositoryStatus
  review: (range: string) => void
  onClose: () => void
}

export function BranchDialog({ status, review, onClose }: BranchDialogProps): JSX.Element {
  const names = [...new Set([...status.branches, status.defaultBranch, 'HEAD'])]
  const isTopic = (name: string): boolean => name !== '' && !`/${status.defaultBranch}`.endsWith(`/${name}`)
  const [base, setBase] = useState(status.defaultBranch)
  const [branch, setBranch] = useState([status.branch, status.checkedOut, ...names].find(isTopic) ?? 'HEAD')
  const choice = (label: string, value: string, onChange: (value: string) => void): JSX.Element => (
    <label className="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.target.value)}>
        {names.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  )
  return (
    <Dialog
      label="Review a branch"
      onClose={onClose}
      onSubmit={() => {
        review(`${base}...${branch}`)
        onClose()
      }}
    >
      <h2>Review a branch</h2>
      <p className="muted">All that the branch adds since it left its base is one change, as in a pull request.</p>
      {choice('Branch to review', branch, setBranch)}
      {choice('Base', base, setBase)}
      <footer>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button className="primary" disabled={base === branch}>
          Review
        </button>
      </footer>
    </Dialog>
  )
}
