import '@fontsource-variable/inter/wght.css'
import '@fontsource-variable/jetbrains-mono/wght.css'
import './shared/theme.css'
import './shared/controls.css'
import './shared/dialog.css'
import './shared/lists.css'
import './shared/screen.css'
import { QueryClientProvider } from '@tanstack/react-query'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Boundary } from './shared/Boundary'
import { queryClient } from './shared/queries'
import { guardAgainstRepeats } from './shared/repeatGuard'
import { App } from './shell/App'

guardAgainstRepeats()

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <Boundary what="The window">
        <App />
      </Boundary>
    </QueryClientProvider>
  </StrictMode>,
)
