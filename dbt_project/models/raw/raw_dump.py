from askgrade.build.source import load_source
from askgrade.models import cache_folder, plain_errors, variable


def model(dbt, session):
    with plain_errors():
        tables = load_source(variable(session, "dump"), cache_folder(session))
    return tables
