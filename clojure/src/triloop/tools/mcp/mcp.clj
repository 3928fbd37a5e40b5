(ns triloop.tools.mcp.mcp
  "The tools of the config's MCP servers. What goes wrong with a server costs only its own tools."
  (:require
   [clojure.string :as str]
   [triloop.config :as config]
   [triloop.stop :as stop]
   [triloop.support.cancel :as cancel]
   [triloop.support.headers :as headers]
   [triloop.support.json :as json :refer [as-string]]
   [triloop.support.schema :as schema]
   [triloop.support.text :as text :refer [say]]
   [triloop.support.workers :as workers]
   [triloop.tool :as tool]
   [triloop.tools.mcp.content :as content]
   [triloop.tools.mcp.listing :as listing]
   [triloop.tools.mcp.rpc :refer [bounds]]
   [triloop.tools.mcp.server :as server]))

(def ^:private defaults
  (-> (get-in config/schema [:properties :mcp_servers :additionalProperties :properties])
      (update-vals :default)
      json/without-nils))

(defn- resolved [{:keys [url command env] :as given} path ca-file]
  (when (= (nil? url) (nil? command))
    (throw (stop/bad-input (say :config.mcp_server {:path path}))))
  (some->> url (config/check-url (str path ".url")))
  (assoc given
         :env (into {} (for [[k template] (update-keys env json/key-name)]
                         [k (headers/expand template (str path ".env." k))]))
         :headers (headers/resolved (:headers given) (str path ".headers"))
         :ca_file ca-file))

(defn- servers [{:keys [mcp_servers ca_file]}]
  (vec (for [k (json/sorted-keys mcp_servers)
             :let [given (merge defaults (mcp_servers k))
                   path (str "mcp_servers." (json/key-name k))]]
         {:server (json/key-name k)
          :settings (cond-> given (not (:disabled given)) (resolved path ca_file))})))

(defn- entries
  "The server, once with each tool that it has `:listed`."
  [warn {:keys [server settings] :as named}]
  (let [{:keys [session stop]} (when-not (:disabled settings) (server/current settings))
        by-name (into (sorted-map-by text/by-code-point)
                      (map (juxt (comp as-string :name) identity))
                      (:tools session))
        wanted (set (:tools settings (keys by-name)))]
    (when stop
      (warn (say :mcp.server_left_out {:server server :why (:message stop)})))
    (doseq [missing (sort (apply disj wanted (keys by-name))) :when (seq by-name)]
      (warn (say :mcp.tool_left_out {:name (str server "__" missing) :why (say :mcp.not_listed)})))
    (vec (for [[tool-name listed] by-name :when (wanted tool-name)]
           (assoc named :listed listed)))))

(defn- call
  "The model's API may have been given only a part of the schema, so the whole is checked here.
  What a server logged, which follows the first line of its failure, is for the operator."
  [{:keys [server settings listed]} arguments]
  (when-let [found (seq (schema/problems (listing/input-schema listed) arguments "arguments"))]
    (throw (stop/tool-error (say :tool.invalid_arguments {:problems (schema/summary found)}))))
  (let [{:keys [result stop]} (server/call settings listed arguments)
        why (some-> (:message stop) str/split-lines first)]
    (cond
      (nil? stop) (content/text-of result)
      (= "timeout" (:code stop)) (throw (tool/timed-out settings))
      :else (throw (stop/tool-error (say :mcp.failed {:server server :why why})
                                    {:cause (:message stop)})))))

(defn- offer [warn tool-name {:keys [settings listed] :as entry}]
  (if-let [flaw (listing/flaw listed)]
    (do (warn (say :mcp.tool_left_out {:name tool-name :why (text/excerpt flaw)})) nil)
    (assoc (listing/definition listed)
           :name tool-name
           :timeout_s (:timeout_s settings)
           :function (partial call entry))))

(defn discover
  "Gives the `:tools`, and `:may-have?`, which also knows of those that were left out.
  Throws bad input for a mistake in the config, before any server is started."
  [config taken warn]
  (let [all (servers config)
        lists (or (cancel/unless-cancelled #(workers/each (partial entries warn) all) nil)
                  (throw (stop/cancelled)))
        down (for [[{:keys [server]} found] (map vector all lists) :when (empty? found)]
               (listing/legal (str server "__")))
        found (apply concat (sort-by count lists)) ; of too many, the longest list is cut
        names (listing/names (map (juxt :server (comp as-string :name :listed)) found) taken)
        room (max 0 (- (:offered bounds) (count taken)))
        [tools extra] (split-at room (filterv some? (map (partial offer warn) names found)))]
    (when (seq extra)
      (warn (say :mcp.too_many (assoc bounds :name (:name (first extra)) :count (count extra)))))
    {:tools tools
     :may-have? (some-fn (set names) (fn [wanted] (some #(str/starts-with? wanted %) down)))}))
