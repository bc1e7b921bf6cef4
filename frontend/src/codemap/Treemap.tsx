import type { CSSProperties, JSX } from 'react'
import type { Tile } from './api'

interface TreemapProps {
  tiles: Tile[]
  current: string
  choose: (tile: Tile) => void
}

/** A smaller tile has no room for its name. */
const LABELLED = { width: 0.055, height: 0.028 }

function placed({ x, y, width, height, heat }: Tile): CSSProperties {
  const percent = (share: number): string => `${100 * share}%`
  return {
    left: percent(x),
    top: percent(y),
    width: percent(width),
    height: percent(height),
    '--strength': percent(0.08 + 0.3 * heat),
  } as CSSProperties
}

/** The keyboard reaches folders here, and files through the table, since there can be hundreds of them. */
export function Treemap({ tiles, current, choose }: TreemapProps): JSX.Element {
  return (
    <div className="treemap" role="group" aria-label="Map of the source">
      {tiles.map((tile) => (
        <button
          key={tile.path}
          className={tile.isFolder ? 'folder' : `file tone-${tile.tone}`}
          style={placed(tile)}
          title={tile.tip}
          aria-label={tile.isFolder ? `Zoom into ${tile.path}` : tile.path}
          aria-current={tile.path === current}
          tabIndex={tile.isFolder ? 0 : -1}
          onClick={() => choose(tile)}
        >
          {tile.width > LABELLED.width && tile.height > LABELLED.height && <span className="clip">{tile.label}</span>}
        </button>
      ))}
    </div>
  )
}
