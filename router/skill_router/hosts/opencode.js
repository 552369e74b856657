// Written by `skill-router install opencode`, which replaces any change made here.
import { execFile } from "node:child_process"

const hook = null

// Whatever goes wrong, the prompt goes through.
const ask = (event, agent = "") =>
  new Promise((resolve) => {
    const env = { ...process.env, SKILL_ROUTER_OPENCODE_AGENT: agent } // each agent may deny other skills
    const options = { env, timeout: hook.timeout * 1000, windowsHide: true }
    const child = execFile(hook.python, hook.arguments, options, (error, out) => resolve(error ? "" : out.trim()))
    child.stdin.on("error", () => {}).end(JSON.stringify(event))
  }).catch(() => "")

export const SkillRouter = async ({ directory }) => {
  const subagents = new Set()
  const commands = new Map() // by session: what the user typed, as the message holds the command's template
  return {
    event: async ({ event: { type, properties } }) => {
      if (type === "session.created" && properties.info.parentID) subagents.add(properties.info.id)
      if (type === "session.compacted") await ask({ session: properties.sessionID, directory, compacted: true })
    },
    "command.execute.before": async (input) => {
      commands.set(input.sessionID, `/${input.command} ${input.arguments}`)
    },
    "chat.message": async ({ sessionID }, { message, parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      const prompt = commands.get(sessionID) ?? typed.map((part) => part.text).join("\n")
      commands.delete(sessionID)
      if (!typed.length || subagents.has(sessionID)) return
      const text = await ask({ session: sessionID, directory, prompt }, message.agent)
      const id = `${parts.at(-1).id}s` // parts are read back in the order of their ids
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true })
    },
  }
}
