(ns triloop.seams
  "The three seams of the loop, where the effects that its pure core asks for are performed.

  - `:complete` takes a conversation, and gives a reply or a `:stop`, with the `:conversation`
  - `:run` takes a call and whether this is the last step, and gives its outcome: the `:text` for
    the model, and perhaps `:failed?` or a `:stop`
  - `:emit` tells whoever listens that something happened"
  (:require
   [triloop.support.workers :as workers]))

(defn perform
  "Performs one effect, and gives the event that came of it, if any."
  [{:keys [complete run emit]} [kind value last-step?]]
  (case kind
    :complete [:reply (complete value)]
    :run [:outcomes (workers/each #(run % last-step?) value)]
    :emit (do (emit {:event "message" :message value}) nil)))
