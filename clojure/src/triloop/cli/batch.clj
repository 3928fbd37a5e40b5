(ns triloop.cli.batch
  "Jobs in, results out, a line each, with many conversations at once.
  A lane is the jobs of one conversation. It takes one slot, and runs them in order."
  (:require
   [clojure.java.io :as io]
   [triloop.cli.console :as console]
   [triloop.cli.jobs :as jobs]
   [triloop.support.cancel :as cancel :refer [*cancelled?*]]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.inputs :as inputs]
   [triloop.support.workers :as workers])
  (:import
   (clojure.lang PersistentQueue)
   (com.sun.management UnixOperatingSystemMXBean)
   (java.lang.management ManagementFactory)
   (java.util.concurrent Semaphore)))

(defn- slots-for
  "No more jobs at once than there are file descriptors for."
  [concurrency]
  (let [^UnixOperatingSystemMXBean system (ManagementFactory/getOperatingSystemMXBean)
        spare (- (.getMaxFileDescriptorCount system) (:files_reserved limits))]
    (max 1 (min concurrency (quot spare (:files_per_job limits))))))

(defn- answer [{:keys [emit answered?]} job]
  (let [result (jobs/result job emit)]
    (swap! answered? #(and % (= "answer" (:stop result))))
    (when-not (console/write-json (assoc result :id (:id job)))
      (reset! *cancelled?* true))))

(defn- advance [lanes lane]
  (if (seq (lanes lane)) (update lanes lane pop) (dissoc lanes lane)))

(defn- work [{:keys [lanes ^Semaphore slots ^Semaphore waiting] :as batch} lane job]
  (when-not @*cancelled?*
    (answer batch job))
  (if-let [next-job (-> (swap-vals! lanes advance lane) first (get lane) peek)]
    (do (.release waiting)
        (recur batch lane next-job))
    (.release slots)))

(defn- add [{:keys [lanes ^Semaphore slots ^Semaphore waiting] :as batch} job]
  (let [lane (or (some-> (:conversation job) io/file .getAbsoluteFile .toURI .normalize) (Object.))]
    (.acquire waiting)
    (when-not (get (swap! lanes #(cond-> % (% lane) (update lane conj job))) lane)
      (.release waiting)
      (.acquire slots)
      (swap! lanes assoc lane PersistentQueue/EMPTY)
      (workers/start-light #(work batch lane job)))))

(defn- read-jobs [batch defaults]
  (doseq [[index line] (map-indexed vector (inputs/standard-lines))
          :while (not @*cancelled?*)
          :when (not (inputs/blank-line? line))]
    (add batch (jobs/read-job line (str "line " (inc index)) defaults))))

(defn run
  "`defaults` is a job without its question. True if every job was answered."
  [defaults concurrency emit]
  (let [size (slots-for concurrency)
        slots (Semaphore. size)
        batch {:lanes (atom {})
               :slots slots
               :waiting (Semaphore. (:waiting_jobs limits))
               :answered? (atom true)
               :emit emit}]
    (try
      (cancel/unless-cancelled #(read-jobs batch defaults) nil)
      (finally
        (.acquire slots size)))
    (and @(:answered? batch) (not @*cancelled?*))))
