import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'

export default defineConfig({
  plugins: [react()],
  // The page is read from the binary, not over a network, so a large chunk costs little.
  build: { target: 'safari16', chunkSizeWarningLimit: 1000 },
})
