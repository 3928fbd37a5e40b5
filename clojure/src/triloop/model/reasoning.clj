(ns triloop.model.reasoning
  "Some servers demand their reasoning back, and others reject it. Echo it until one objects."
  (:require
   [triloop.support.fixtures :refer [providers]]))

(def reasoning-keys (mapv keyword (:reasoning_keys providers)))

(defn- without-reasoning [request]
  (update request :messages (partial mapv #(apply dissoc % reasoning-keys))))

(defn wrap-drop-rejected-reasoning [handler emit]
  (fn [request]
    (let [reply (handler request)]
      (if (and (= "unsupported_field" (get-in reply [:stop :code]))
               (not= request (without-reasoning request)))
        (do (emit {:event "retry"
                   :reason (get-in reply [:stop :message])
                   :wait_ms 0
                   :without_reasoning true})
            (handler (without-reasoning request)))
        reply))))
