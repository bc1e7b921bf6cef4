import AxeBuilder from '@axe-core/playwright'
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { environment, ROOT } from './machine.js'

/** Runs the command line in a folder, on the same data as a window with that home. */
export function quorum(folder, home, ...args) {
  const options = { cwd: folder, env: environment(home), encoding: 'utf8', stdio: 'pipe' }
  return execFileSync(join(ROOT, 'build/bin/quorum'), args, options)
}

export async function assertAccessible(page) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme })
    // The page has no frames, so axe can do without a second page.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().withTags(['wcag2a', 'wcag2aa']).analyze()
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
      [],
    )
  }
}
