package dev.payonce.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MoneyDecodingTest {
    @AutoClose
    private static final Decoding DECODING = new Decoding();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            19.99                                  | USD | 19.99 USD
            ' 19.99 '                              | USD | 19.99 USD
            -0.0                                   | USD | 0.00 USD
            0e999999999                            | USD | 0.00 USD
            1e-999999999                           | USD | 0.00 USD
            -2.7755575615628914e-17                | USD | 0.00 USD
            10.00000001                            | USD | 10.00 USD
            10.00000002                            | USD | bad_amount
            9876543210.1200008392333984375         | USD | 9876543210.12 USD
            9876543210.1200008392333984374         | USD | bad_amount
            0.125                                  | USD | bad_amount
            92233720368547758.07                   | USD | 92233720368547758.07 USD
            1e999999999                            | USD | bad_amount
            1e2147483647                           | USD | bad_amount
            1e99999999999                          | USD | bad_amount
            '150.000'                              | VND | bad_amount
            '19.990'                               | USD | bad_amount
            '150.000'                              | KWD | 150.000 KWD
            150.000                                | VND | 150 VND
            '0.500'                                | USD | 0.50 USD
            '150.0000'                             | USD | 150.00 USD
            '1e3'                                  | USD | bad_amount
            '1 250'                                | USD | bad_amount
            '$5'                                   | USD | bad_amount
            '٥'                                    | USD | bad_amount
            ''                                     | USD | bad_amount
            [5]                                    | USD | bad_amount
            {'scale':2,'value':'F20='}             | USD | bad_amount
            5                                      | XAU | bad_currency
            5                                      | XXX | bad_currency
            """)
    void anAmountIsExactOrRefused(String total, String currency, String expected) {
        assertThat(money(Decoding.DOLLARS, "'total':" + total + ",'currency':'" + currency + "'"))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'currencyCode':' eur '                        | 5.00 EUR
            'currency':null                               | 5.00 USD
            'currency':''                                 | bad_currency
            'currency':978                                | bad_currency
            'currency':{'code':'EUR'}                     | 5.00 EUR
            'price':{'currency':'EUR'}                    | bad_currency
            'price':{'currency':'€'}                      | bad_currency
            'price':{'currency':'usd'}                    | 5.00 USD
            'lines':[{'currency':{'iso':'EUR'}}]          | bad_currency
            'totalCurrency':'EUR'                         | 5.00 EUR
            'ccy':'EUR'                                   | 5.00 EUR
            'shipping_currency':'EUR'                     | bad_currency
            'currency':'EUR','currency_code':'GBP'        | bad_currency
            'unit':'CUP','currency_rate':1.1              | 5.00 USD
            'currency':'GBP','display':{'currency':'EUR'} | 5.00 GBP
            """)
    void theDefaultCurrencyAppliesOnlyWhereNoOtherIsNamed(String fields, String expected) {
        assertThat(money(Decoding.DOLLARS, "'total':5," + fields)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            AMOUNT_FIELD=/set/buyer/amount | 'currency':'USD','set':{'buyer':{'amount':'900','currency_code':'JPY'}} | 900 JPY
            AMOUNT_FIELD=/order/sums/due | 'currency':'USD','order':{'currency':'EUR','sums':{'due':9}} | 9.00 EUR
            AMOUNT_FIELD=/price/value | 'price':{'unit':'SEK','value':9,'@type':'Money'} | 9.00 SEK
            AMOUNT_FIELD=/price/value | 'currency':'USD','price':{'currencyIsoCode':'EUR','value':9} | 9.00 EUR
            AMOUNT_FIELD=/presentment_total | 'currency':'USD','presentment_currency':'JPY','presentment_total':900 | 900 JPY
            AMOUNT_FIELD=/price/amount CURRENCY_FIELD=/currency | 'currency':'USD','price':{'amount':9,'currency':'JPY'} | bad_currency
            AMOUNT_FIELD=/price/amount CURRENCY_FIELD=/iso | 'iso':'EUR','price':{'amount':9,'currency':'€'} | 9.00 EUR
            CURRENCY_FIELD=/no,/pay_in | 'total':9,'currency':'USD','pay_in':'EUR' | 9.00 EUR
            AMOUNT_FIELD=/due,/total | 'due':null,'total':9 | 9.00 USD
            AMOUNT_FIELD=/lines/*/price | 'lines':[{'price':0.1,'unit':'KGS','n':2},{'price':'0.20'}] | 0.30 USD
            AMOUNT_FIELD=/lines/*/price | 'lines':[{'price':1,'currency':'EUR'},{'price':2,'currency':'GBP'}] | bad_currency
            AMOUNT_FIELD=/lines/*/price | 'lines':[{'price':1,'currency':'EUR'},{'price':2}],'currency':'GBP' | bad_currency
            AMOUNT_FIELD=/lines/*/price | 'lines':[{'price':1},{'name':'gift'}] | bad_amount
            AMOUNT_FIELD=/lines/*/price | 'lines':[] | bad_amount
            AMOUNT_FIELD=/lines/*/price | 'lines':[{'price':1e-999999999},{'price':1e999999999}] | bad_amount
            AMOUNT_FIELD=/boxes/*/lines/* | 'boxes':[{'lines':[5,-1]},{'lines':[2]}] | 6.00 USD
            AMOUNT_FIELD=/total | 'total':{'currencyCode':'EUR','units':'19','nanos':990000000} | 19.99 EUR
            AMOUNT_FIELD=/total | 'total':{'currencyCode':'EUR','units':'19'} | 19.00 EUR
            AMOUNT_FIELD=/total/units | 'total':{'currencyCode':'EUR','nanos':500000000} | 0.50 EUR
            AMOUNT_FIELD=/total/units | 'total':{'units':1,'nanos':-5} | bad_amount
            AMOUNT_FIELD=/total/units AMOUNT_UNIT=minor | 'total':{'units':19,'nanos':990000000} | bad_amount
            AMOUNT_FIELD=/total/amount AMOUNT_UNIT=minor | 'total':{'amount':21600,'precision':3} | 21.60 USD
            AMOUNT_FIELD=/total/amount AMOUNT_UNIT=minor | 'total':{'amount':21,'scale':0} | 21.00 USD
            AMOUNT_FIELD=/total/amount AMOUNT_UNIT=minor | 'total':{'amount':21605,'scale':3} | bad_amount
            AMOUNT_FIELD=/total/amount AMOUNT_UNIT=minor | 'total':{'amount':2160,'scale':18} | bad_amount
            AMOUNT_FIELD=/total/amount | 'total':{'amount':2160,'scale':2} | bad_amount
            AMOUNT_FIELD=/total/amount | 'total':{'amount':21.60,'scale':2} | 21.60 USD
            AMOUNT_FIELD=/total/dollars | 'total':{'dollars':21,'cents':60} | bad_amount
            AMOUNT_FIELD=/total/amount | 'total':{'amount':21,'cents':2100} | 21.00 USD
            AMOUNT_FIELD=/total | 'total':21,'scale':'1:18' | 21.00 USD
            AMOUNT_FIELD=/total | 'total':{'$numberDecimal':'46.20'} | 46.20 USD
            AMOUNT_ROUNDING=half_up | 'total':2.345 | 2.35 USD
            AMOUNT_ROUNDING=half_even | 'total':2.345 | 2.34 USD
            AMOUNT_ROUNDING=half_up | 'total':1.00499999999999989341858963598497211933135986328125 | 1.01 USD
            """)
    void anAmountIsReadWholeAndInTheCurrencyNearestToIt(String variables, String fields, String expected) {
        assertThat(DECODING.with(variables).created("{" + fields + "}").replace("e1 k1 ", ""))
                .isEqualTo(expected);
    }

    @Test
    void withoutADefaultAnEventMustNameItsCurrency() {
        assertThat(money(Decoding.settings(Map.of("DEFAULT_CURRENCY", "none")), "'total':5"))
                .isEqualTo("bad_currency");
    }

    @Test
    void pointersReachIntoObjectsAndArraysInAnySpelling() {
        InputSettings settings = Decoding.settings(
                Map.of("AMOUNT_FIELD", "/sums/1/amount_due", "AMOUNT_UNIT", "minor", "CURRENCY_FIELD", "/sums/1/in"));

        assertThat(money(settings, "'Sums':[0,{'amountDue':1250,'in':'KWD'}]")).isEqualTo("1.250 KWD");
        assertThat(money(settings, "'Sums':[0,{'amountDue':'1.000','in':'KWD'}]"))
                .isEqualTo("bad_amount");
    }

    @Test
    void anAbsurdNumberMattersOnlyAsTheAmount() {
        String digits = "9".repeat(500_000);

        assertThat(money(Decoding.DOLLARS, "'total':5,'other':" + digits)).isEqualTo("5.00 USD");
        assertThat(money(Decoding.DOLLARS, "'total':" + digits)).isEqualTo("bad_amount");
    }

    @Test
    void aDecimalThatCarriesItsOwnScaleIsReadByItsSchema() {
        String value = """
                {'schema':{'type':'struct','fields':[{'field':'total','type':'struct','name':'io.debezium.data.VariableScaleDecimal',
                'fields':[{'field':'scale','type':'int32'},{'field':'value','type':'bytes'}]}]},'payload':{'total':{'scale':2,'value':'F20='}}}""";

        assertThat(DECODING.with(Decoding.DOLLARS).created(value)).isEqualTo("e1 k1 59.97 USD");
    }

    private static String money(InputSettings settings, String fields) {
        return DECODING.with(settings).created("{" + fields + "}").replace("e1 k1 ", "");
    }
}
