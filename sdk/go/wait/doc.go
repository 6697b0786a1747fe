// Resources that wait until infrastructure is really usable, and hand what they saw to the resources that depend on it.
package wait
