// The page's one door to Go. Wails generates the bindings from app.go.
import { notifyManager, QueryClient } from '@tanstack/react-query'
import { EventsOn } from '../wailsjs/runtime/runtime'

export * as backend from '../wailsjs/go/main/App'
export type { doc, learning, lifecycle, okr, panel, people, quality, report, service } from '../wailsjs/go/models'
export { BrowserOpenURL as openInBrowser } from '../wailsjs/runtime/runtime'

// By default an answer waits for a timer, behind any frame that is due.
notifyManager.setScheduler(queueMicrotask)

// Calls never touch a network, so they must not wait for one, and a failure will not mend by retrying.
export const queries = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false, gcTime: 0 },
    mutations: { networkMode: 'always' },
  },
})

/** Queries whose key starts with this are asked again whenever the open repository has news. */
export const LIVE = 'live'

export function refreshLive(): Promise<void> {
  return queries.invalidateQueries({ queryKey: [LIVE] })
}

// A refresh cancels the one before it, so on a busy machine they must take turns or none would finish.
let refreshing = Promise.resolve()
let waiting = false
EventsOn('changed', () => {
  if (waiting) return
  waiting = true
  refreshing = refreshing.then(() => {
    waiting = false
    return refreshLive()
  })
})

/** Go's errors arrive as lower-case strings with no full stop. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error)
  const startsWithWord = /^[a-z]+ /.test(message) && !message.startsWith('git ')
  const sentence = startsWithWord ? message.charAt(0).toUpperCase() + message.slice(1) : message
  return /[.!?]$/.test(sentence) ? sentence : `${sentence}.`
}
