import type { JSX } from 'react'

interface RepositoriesSelectProps {
  everywhere: boolean
  onChange: (everywhere: boolean) => void
}

export function RepositoriesSelect({ everywhere, onChange }: RepositoriesSelectProps): JSX.Element {
  return (
    <select
      aria-label="Repositories"
      value={String(everywhere)}
      onChange={(event) => onChange(event.target.value === 'true')}
    >
      <option value="false">This repository</option>
      <option value="true">All repositories</option>
    </select>
  )
}
